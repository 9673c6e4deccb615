"""Sheets and rosters as PDF."""
