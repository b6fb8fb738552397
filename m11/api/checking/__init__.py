"""Vérifier les tableaux et les réglages reçus : ils passent, ou une erreur dit quoi corriger."""
