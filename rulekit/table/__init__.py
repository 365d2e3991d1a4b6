"""The card table in the browser. Its public face is the command `rulekit serve`."""
