"""The use cases: one command for one player in, one reply out. `bot.play.service` is the way in."""
