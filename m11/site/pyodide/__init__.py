"""Ce qui tourne dans le navigateur du lecteur, sous Pyodide : rien d’autre que la bibliothèque standard."""
