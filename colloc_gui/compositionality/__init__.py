"""How far an expression's meaning follows from its words."""
