"""Pictures and words made from what the player can see."""
