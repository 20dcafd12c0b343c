"""Subgroups for a target class: which readings go with, say, the failures?"""
