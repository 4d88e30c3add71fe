"""The rules of Mastery as plain Python: frozen values in, frozen values out."""
