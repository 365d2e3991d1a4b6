"""Checks a rule file's sections: players, options, deck, zones, vars, actions and phases."""
