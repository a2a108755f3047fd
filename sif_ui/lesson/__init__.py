"""The lesson: its text in each language, its figures, and the article that holds it all.

Nothing here imports Streamlit. `sif_ui/features/how_it_works` shows the same steps in the app.
"""
