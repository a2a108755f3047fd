"""The homework: a notebook in which students write Algorithm 1, with its data and its checks."""
