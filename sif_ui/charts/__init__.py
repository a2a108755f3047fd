"""Drawing that several pages and the lesson share. It needs no Streamlit."""
