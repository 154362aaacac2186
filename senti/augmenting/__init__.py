"""`senti augment`: a user's rows and new ones, and the experiment that measures their worth."""
