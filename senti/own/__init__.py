"""`senti inspect` and `senti train`: the workflow, run on a user's own file."""
