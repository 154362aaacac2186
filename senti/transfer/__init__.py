"""Methods that rewrite a sentence to another label, one folder each."""
