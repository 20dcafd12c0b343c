"""The main analysis: is a lot one population, and if not, which limits on its readings split it?"""
