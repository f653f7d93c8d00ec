"""The catalogue of measures, and pure functions from counts or contexts to scores."""
