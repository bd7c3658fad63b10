extends CharacterBody2D
## The arrow keys run, and the space bar jumps. Enemies find it by its group, "players".

const SPEED := 200.0
const JUMP_VELOCITY := -460.0


func _physics_process(delta: float) -> void:
	if is_on_floor() and Input.is_action_just_pressed(&"ui_accept"):
		velocity.y = JUMP_VELOCITY
	velocity += get_gravity() * delta
	velocity.x = Input.get_axis(&"ui_left", &"ui_right") * SPEED
	move_and_slide()
