"""Human ratings: blind sheets go out, and only returned sheets make a figure."""
