"""The two front ends: the Streamlit app and the command line. Nothing here is public."""
