"""SIF Explorer. Start it with `streamlit run app.py`."""

from sif_ui import shell

shell.run()
