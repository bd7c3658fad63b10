extends CharacterBody2D
## Goes to the far floor, says how that ended, and quits.

@onready var agent: SurefootAgent2D = $SurefootAgent2D


func _ready() -> void:
	agent.move_ended.connect(_on_move_ended)
	agent.target_position = Vector2(260, -10)


func _on_move_ended(outcome: SurefootAgent.Outcome, reason: SurefootAgent.Reason) -> void:
	if outcome == SurefootAgent.Outcome.ARRIVED and absf(position.x - 260) < 3:
		print("arrived")
	else:
		print("ended at %s: %s" % [position, SurefootAgent.Reason.keys()[reason]])
	get_tree().quit()
