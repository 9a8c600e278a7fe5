"""The hidden attribute in adjective-noun phrases, after Hartung & Frank (2010).

>>> from hattr_core.model import explain
>>> explain("enormous", "ball", model="paper").answer
('size',)
"""
