"""The use cases: one command for one player in, one screen out. `bot.play.service` is the way in."""
