"""The checked config, what each job needs, and the steps that the rules and `senti.train` share."""
