"""Does SIF still matter?"""
