"""Functions that each draw one table. They know nothing of Streamlit."""
