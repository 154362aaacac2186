"""The editor: a search for the few words to change. docs/methods/editor.md explains it."""
