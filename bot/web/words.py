"""The page's own words, from the same catalogues as everything else. The page fills in the placeholders."""

from bot.engine.cards import ONE_DECK
from bot.play.display.phrases import NEW_GAME, REPLAY, RULES, STATS
from bot.text.messages import lines, msg, msg_as

_CARD, _NAME, _NUMBER = "{card}", "{name}", "{number}"
TOO_OLD = msg("This browser is too old for the touch table. It needs iOS 15.4, Chrome 100, Firefox 115, or later.")
SIGNED_OUT = msg("You are signed out. Your game is safe: press Touch table in Discord for a new link.")
NO_LOGIN = msg("Discord didn't log you in. Try again, or close this and press In a browser, under your table in chat.")

# What a command is called where a message names it. Any other goes by its summary.
BUTTONS = {
    "check": msg("Can I still win? (sees face-down cards)"),
    "coach": msg_as("button", "Coach"),
    "daily": msg("Today's daily"),
    "draw": msg_as("button", "Draw"),
    "finish": msg_as("button", "Finish"),
    "games": msg("Switch game"),
    "history": msg("Past games"),
    "lesson": msg("Lesson"),
    "move": msg_as("button", "Play it"),
    "new": NEW_GAME,
    "puzzle": msg("Puzzle"),
    "replay": REPLAY,
    "restart": msg_as("button", "Restart"),
    "resign": msg_as("button", "Resign"),
    "resume": msg_as("button", "Resume"),
    "review": msg_as("button", "Review"),
    "rules": RULES,
    "settings": msg_as("button", "Settings"),
    "stats": STATS,
    "table": msg_as("button", "My table"),
    "undo": msg_as("button", "Undo"),
}

# Translators: a tableau pile, counted from the left. It takes the place of "t3" inside any sentence, so choose a
# form that needs no other ending there.
TABLEAU_PILE = msg("pile {number}", number=_NUMBER)

WORDS = {
    **{card.code: card.name for card in ONE_DECK},
    "s": msg_as("picture", "stock"),
    "w": msg_as("picture", "waste"),
    "r": msg_as("picture", "reserve"),
    "f": msg_as("pile", "foundation"),
    "foundations": msg_as("picture", "foundations"),
    "tableau": msg_as("picture", "tableau"),
    "tableau_pile": TABLEAU_PILE,
    "seen": msg_as("picture", "seen stock"),
    "home": msg_as("picture", "{home}/{cards} home", home="{home}", cards="{cards}"),
    "draw": msg_as("button", "Draw"),
    "menu": msg("Menu"),
    "close": msg("Close"),
    "this_game": msg("This game"),
    **{verb: BUTTONS[verb] for verb in ("new", "daily", "rules", "lesson", "games", "history", "stats", "settings")},
    "puzzles": msg("Puzzles"),
    "more": msg("More games"),
    "difficulty": msg("Difficulty"),
    "deal_code": msg("Deal code"),
    "deal": msg_as("button", "Deal"),
    "sound": msg("Sound"),
    "mute": msg_as("button", "Mute"),
    "unmute": msg("Sound on"),
    "clock": msg("Show the clock"),
    "left_handed": msg("Left-handed layout"),
    "felt": msg_as("the cloth on the table", "Felt"),
    "back": msg("Card backs"),
    "green": msg_as("colour", "Green"),
    "blue": msg_as("colour", "Blue"),
    "wine": msg_as("colour", "Wine"),
    "slate": msg_as("colour", "Slate"),
    "red": msg_as("colour", "Red"),
    "teal": msg_as("colour", "Teal"),
    "night": msg_as("colour", "Night"),
    "start": msg_as("replay", "Start"),
    "back_one": msg_as("replay", "Back"),
    "play": msg_as("replay", "Play"),
    "pause": msg_as("replay", "Pause"),
    "step": msg_as("replay", "Step"),
    "speed": msg_as("replay", "Speed ×{number}", number=_NUMBER),
    "won": msg("You won!"),
    "fold_note": msg("Fold the note away"),
    "unfold_note": msg("Show the whole note"),
    "tap_card": msg("Tap the card to play it."),
    "drag_card": msg("Drag the card along the arrow."),
    "tap_stock": msg("Tap the stock to draw."),
    "tap_seen": msg("Tap the card in the seen stock to draw to it. Then play it from the waste."),
    "pile": msg("{name}, cards: {number}", name="{name}", number=_NUMBER),
    "turnovers": msg("Turnovers left: {number}", number=_NUMBER),
    "empty": msg("{pile}: empty.", pile="{name}"),
    "choose": msg("Picked up {card}. It can go to: {places}.", card=_CARD, places="{places}"),
    "nowhere": msg("{card} has no place to go.", card=_CARD),
    "hold": msg("hold a card to preview"),
    "without": msg("The next pass without {card}", card=_CARD),
    "instead": msg("Without {card}, these come within reach: {cards}.", card=_CARD, cards="{cards}"),
    "away": msg("{card}, draws away: {number}", card=_CARD, number=_NUMBER),
    "playable": msg("{card}, has a place to go, draws away: {number}", card=_CARD, number=_NUMBER),
    "passed": msg("{card} never comes to the top of the waste as it lies.", card=_CARD),
    "offline": msg("Offline. Your moves are kept, and will be sent when the connection is back."),
    "blocked": msg(
        "A server in front of the bot answered with an error page ({number}). Your moves are kept.",
        number=_NUMBER,
    ),
    "reload": msg("Reload"),
    "unsent": msg("That needs the bot, which can't be reached just now. You can still move cards."),
    # Translators: the reason follows on the next line.
    "dropped": msg("Moves of yours that were taken back: {number}.", number=_NUMBER),
    "paste_link": msg("Paste your link here"),
    "waiting": msg("Your moves are waiting their turn. None is lost."),
    "broken": msg("Something went wrong on this page. Your game is safe: reload to go on."),
    "no_login": NO_LOGIN,
    "no_activity": msg(
        "This bot isn't set up to open inside Discord. Close this, and press Touch table under your table in chat: "
        "it gives a link that opens in your browser."
    ),
    "try_again": msg("Try again"),
    "playing_as": msg("Playing as {name}", name=_NAME),
    "switch": msg("This link is for {name}, but {other} is signed in on this browser.", name=_NAME, other="{other}"),
    "switched": msg("Someone else has signed in on this browser since this tab was opened."),
    "play_as": msg("Play as {name}", name=_NAME),
    "sign_out": msg("Sign out"),
    "sign_out_everywhere": msg("Sign out everywhere"),
    "signed_out": SIGNED_OUT,
    "controls": msg("Touch and keys"),
    "touch": lines(
        msg(
            "Drag a card or a run, or tap it to play it. If it has several places, they light up: tap one. "
            "Tap a bright card of the seen stock to draw to it, or hold any to see how the threes would fall "
            "without it."
        ),
        msg("A long pile folds its middle. Tap the fold to open it."),
        msg("The button with an eye shows or hides the seen stock."),
    ),
    "keys": lines(
        msg("`Tab` and the arrows go from card to card. `Enter` plays one. `Space` picks it up, and puts it down."),
        msg("`w`, `r`, `f` and `1` to `8` name piles: `w` then `3` moves the waste's card to pile 3. `Esc` lets go."),
        msg("`d` draws, `n` is Next, `a` Auto, `u` Undo, `y` Redo and `c` Coach."),
        msg("In the seen stock, holding `p` previews the threes without that card."),
    ),
}
