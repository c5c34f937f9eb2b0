"""Each game's pieces, text form, rules and slips. `registry` lists them."""
