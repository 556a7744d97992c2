"""Tables of figures as the API gives them: their rows and charts, all the rows of a long one, and CSV."""
