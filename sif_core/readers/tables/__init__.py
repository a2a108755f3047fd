"""Files of rows: sentences, scored pairs and word counts."""
