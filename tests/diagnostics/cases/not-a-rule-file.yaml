Deal seven cards to each player.
