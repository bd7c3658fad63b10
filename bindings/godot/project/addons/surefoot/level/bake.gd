@tool
class_name SurefootBake
extends Resource
## A saved bake, which spares a [SurefootLevel] most of the work of baking.
##
## It never makes a result wrong: wherever the scene differs from it, the level is baked as usual.

## The library's saved graph.
@export_storage var data := PackedByteArray()
