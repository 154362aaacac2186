"""Tables, figures and pages, made from the files that other stages wrote."""
