"""How results are compared and scored. Pure: no Django and no I/O."""
