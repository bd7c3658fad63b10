@tool
extends RefCounted
## The graph's profiles. Agents whose options are equal share one, and so its bake.

## Past this many, those that no agent uses are destroyed. Until then a respawn needs no bake.
const MOST_KEPT := 24

## By options: the profile's id, or the message with which the options were refused.
var known := {}

var _wanted := {}
var _baking: Array[Dictionary] = []


## The id, or zero if the profile is refused or still to be baked.
func id_of(options: Dictionary) -> int:
	if not known.has(options):
		_wanted[options] = true
		return 0
	return known[options] if known[options] is int else 0


func refusal_of(options: Dictionary) -> String:
	return known[options] if known.get(options) is String else ""


## The options that the next bake is to create profiles from.
func begin_bake() -> Array[Dictionary]:
	_baking.assign(_wanted.keys().filter(func(it: Dictionary) -> bool: return not known.has(it)))
	_wanted.clear()
	return _baking


func end_bake(answers: Array) -> void:
	for index: int in answers.size():
		known[_baking[index]] = answers[index]


## Destroys the profiles that are not among these options, if there are too many.
func trim(graph: SurefootGraph, in_use: Array, most_kept: int = MOST_KEPT) -> void:
	for options: Dictionary in known.keys() if known.size() > most_kept else []:
		if (
			not in_use.has(options)
			and (known[options] is String or graph.release_profile(known[options]))
		):
			known.erase(options)
