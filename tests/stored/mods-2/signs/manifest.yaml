id: signs
version: 1.0
