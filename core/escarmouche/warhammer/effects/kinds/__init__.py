"""One module for each kind of effect. `any_effect` finds them all."""
