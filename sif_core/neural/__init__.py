"""All that needs torch. Importing these modules does not import it; using them does."""
