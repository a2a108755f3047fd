"""A file becomes one table. Sentences, labels, scores, counts and embeddings are its columns."""
