"""The cartridge of dice games: Roll Five, four kinds of Yahtzee, and their coach."""
