"""Cards, dice, rules and strategies. Nothing here prints."""
