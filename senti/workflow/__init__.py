"""What the Snakefile needs: the config, the runs it asks for, and rebuild triggers."""
