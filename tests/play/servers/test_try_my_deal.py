async def test_try_my_deal_deals_the_same_cards_and_shows_both_results(world, player):
    won, friend = await player.win(), world.player(8)
    await friend.press(won, "Try my deal")
    assert (await friend.game()).history.deal == (await player.game()).history.deal
    assert "Same deal, won in" in (await friend.say("draw", "resign", "yes")).text
    assert "Same deal, resigned with 1 of 52 home, 1 move, 0:00: Player 8" in (await player.say("table")).text


async def test_nobody_can_try_a_deal_that_was_not_offered(world, player):
    await player.lose()
    running = await player.say("new")
    for command in (f"try 7 2 {running.anchor.version}", "try 7 1 1", f"try {'9' * 19} 1 1"):
        assert "no longer on offer" in (await world.player(8).say(command)).text
