# The simplest kind of mod: only new parts. Each names a slot, and so fits every race that has that slot.
# Their ids are festival:PetalHat, festival:BellCap and festival:Pinwheel.
id: festival
version: 1.0.0
name: Festival
description: Two hats and a pinwheel for a day at the fair.
license: CC0-1.0
