def totals(games):
    by_player = {}
    for player, result in games:
        by_player[player] = by_player.get(player, 0) + result
    return by_player
