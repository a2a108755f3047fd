"""What lasts or is fetched: the library, saved fits, downloads and packaged data."""
