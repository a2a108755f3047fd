"""The yardstick: the least Streamlit app that redraws one heatmap when a slider moves."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

st.title("Bare")
seed = st.sidebar.slider("a", 0, 24, 12)
values = np.random.default_rng(seed).random((12, 12))
st.plotly_chart(go.Figure(go.Heatmap(z=values.tolist())), key="bare")
