extends "res://kit.gd"


class Integrator:
	extends RigidBody3D
	var calls = 0

	func _integrate_forces(state):
		calls += 1
		state.linear_velocity += Vector3.RIGHT * state.step


func test_a_body_falls_and_is_damped():
	var free = rigid(sphere(), Vector3.ZERO)
	var light = rigid(sphere(), Vector3(5, 0, 0), {gravity_scale = 0.5})
	var damped = weightless(sphere(), Vector3(10, 0, 0), {linear_damp = 0.9, linear_damp_mode = 0, linear_velocity = Vector3.UP})
	await ticks(60)
	near(free.linear_velocity.y, -G, 1e-3)
	near(free.position.y, -G / 2, 0.1)
	near(light.linear_velocity.y, -G / 2, 1e-3)
	near(damped.linear_velocity.y, exp(-1), 0.005)


func test_a_body_sleeps_and_wakes():
	ground()
	var crate = rigid(box(), Vector3(0, 1, 0))
	var restless = rigid(box(), Vector3(3, 1, 0), {can_sleep = false})
	var hanging = rigid(box(), Vector3(6, 5, 0))
	var pressed = rigid(box(), Vector3(9, 0.5, 0), {constant_force = Vector3(1, -5, 0)})
	await ticks(1)
	hanging.sleeping = true
	await ticks(120)
	check(crate.sleeping and not restless.sleeping and hanging.sleeping and pressed.sleeping)
	near(crate.position.y, 0.5, 0.025)
	near(hanging.position.y, 5, 0.01)
	crate.apply_central_impulse(Vector3.UP * 3)
	await ticks(10)
	check(not crate.sleeping and crate.position.y > 0.7)


func test_a_weightless_body_sleeps_once_it_has_nearly_stopped():
	var puck = rigid(sphere(), Vector3.ZERO, {gravity_scale = 0.0, linear_damp = 3.0, linear_velocity = Vector3(3, 0, 0)})
	var drifter = rigid(sphere(), Vector3(0, 5, 0), {gravity_scale = 0.0, linear_velocity = Vector3(0.1, 0, 0)})
	await ticks(100)
	check(not puck.sleeping)
	await ticks(50)
	check(puck.sleeping and not drifter.sleeping)
	near(puck.position.x, 1, 0.06)


func test_impulses_and_forces_act_at_their_points():
	var struck = weightless(box(), Vector3(0, 9, 0), {mass = 2.0})
	struck.apply_impulse(Vector3(0, 0, 2), Vector3(0.5, 0, 0))
	var pushed = weightless(box(), Vector3(5, 0, 0), {mass = 2.0})
	pushed.apply_central_force(Vector3(60, 0, 0))
	var driven = weightless(sphere(), Vector3(-5, 0, 0), {constant_force = Vector3.UP, constant_torque = Vector3(0.1, 0, 0)})
	await ticks(60)
	near(struck.linear_velocity, Vector3(0, 0, 1), 1e-4)
	near(struck.angular_velocity, Vector3(0, -3, 0), 1e-2)
	near(pushed.linear_velocity.x, 0.5, 1e-4)
	near(driven.linear_velocity.y, 1, 1e-3)
	near(driven.angular_velocity.x, 1, 1e-3)


func test_mass_comes_from_the_shapes_unless_it_is_given():
	var pair = weightless(box(), Vector3.ZERO)
	attach(pair, box(), Vector3(2, 0, 0))
	var low = weightless(box(), Vector3(9, 0, 0), {center_of_mass_mode = 1, center_of_mass = Vector3(0, -1, 0)})
	var partial = weightless(box(), Vector3(-9, 0, 0), {inertia = Vector3(0, 4, 0)})
	await ticks(2)
	near(state_of(pair).center_of_mass, Vector3(1, 0, 0), 1e-5)
	near(state_of(pair).inverse_inertia_tensor.y.y, 6.0 / 7, 1e-3)
	near(state_of(low).center_of_mass_local, Vector3(0, -1, 0), 1e-5)
	near(state_of(low).inverse_inertia_tensor * Vector3.ONE, Vector3(6.0 / 7, 6, 6.0 / 7), 1e-3)
	near(partial.get_inverse_inertia_tensor() * Vector3.ONE, Vector3(6, 0.25, 6), 1e-3)


func test_locks_and_freezing_hold_a_body():
	var locked = rigid(box(), Vector3.ZERO, {axis_lock_linear_y = true, lock_rotation = true})
	locked.apply_impulse(Vector3.ONE, Vector3.UP)
	var frozen = rigid(box(), Vector3(9, 0, 0), {freeze = true})
	await ticks(30)
	near(locked.linear_velocity, Vector3(1, 0, 1), 1e-5)
	check(locked.basis.is_equal_approx(Basis()))
	equal(frozen.position.y, 0.0)
	frozen.freeze = false
	await ticks(30)
	near(frozen.linear_velocity.y, -G / 2, 1e-3)


func test_materials_mix_as_in_godot():
	ground({physics_material_override = material({friction = 0.2, bounce = 0.3})})
	var smooth = rigid(box(), Vector3(0, 0.5, 0), {linear_velocity = Vector3(5, 0, 0)})
	var rough = rigid(box(1, 0.2, 1), Vector3(0, 0.1, 3), {linear_velocity = Vector3(5, 0, 0),
			physics_material_override = material({friction = 0.6, rough = true})})
	var balls = [false, true].map(func(absorbent): return weightless(sphere(), Vector3(0, 1, 6 + 3 * int(absorbent)),
			{linear_velocity = Vector3(0, -5, 0), physics_material_override = material({bounce = 0.2, absorbent = absorbent})}))
	await ticks(30)
	near(smooth.linear_velocity.x, 5 - 0.1 * G, 0.05)
	near(rough.linear_velocity.x, 5 - 0.3 * G, 0.1)
	near(balls[0].linear_velocity.y, 2.5, 0.05)
	near(balls[1].linear_velocity.y, 0.5, 0.05)


func test_layers_masks_and_exceptions_filter_pairs():
	var base = ground({collision_layer = 2, collision_mask = 5})
	var masked = rigid(box(), Vector3(0, 0.5, 0), {collision_layer = 8, collision_mask = 2})
	var unmasked = rigid(box(), Vector3(3, 0.5, 0), {collision_layer = 4, collision_mask = 1})
	var excepted = rigid(box(), Vector3(6, 0.5, 0), {collision_mask = 2})
	await ticks(10)
	excepted.add_collision_exception_with(base)
	equal(excepted.get_collision_exceptions(), [base])
	await ticks(40)
	check(masked.position.y > 0.45 and unmasked.position.y < -1 and excepted.position.y < -1)
	masked.collision_mask = 1
	masked.sleeping = false
	await ticks(40)
	check(masked.position.y < -1)


func test_a_body_feels_only_what_its_mask_matches():
	var crate = weightless(box(), Vector3.ZERO)
	var debris = weightless(box(0.4), Vector3(-2, 0, 0), {collision_layer = 2, mass = 20, linear_velocity = Vector3(5, 0, 0)})
	await ticks(40)
	check(crate.position.length() < 0.001 and debris.position.x < -0.65)


func test_belts_turntables_and_platforms_carry_bodies():
	fixed(box(20, 1, 4), Vector3(0, -0.5, 0), {constant_linear_velocity = Vector3(2, 0, 0), rotation = Vector3(0, PI, 0)})
	var table = fixed(box(8, 1, 8), Vector3(0, -0.5, 20), {constant_angular_velocity = Vector3(0, 1, 0)})
	var lift = add(AnimatableBody3D.new(), box(4, 1, 4), Vector3(0, -0.5, 40))
	var crates = [0, 21, 40].map(func(z): return rigid(box(), Vector3(0, 0.5, z)))
	for i in 60:
		lift.position = Vector3(i + 1, i - 29, 2400) * DT
		await ticks(1)
	near(crates[0].linear_velocity, Vector3(2, 0, 0), 0.02)
	near(crates[1].angular_velocity.y, 1, 0.05)
	near(crates[1].linear_velocity.length(), 1, 0.1)
	equal(table.basis, Basis())
	near(lift.position, Vector3(1, 0.5, 40), 1e-4)
	near(crates[2].linear_velocity, Vector3(1, 1, 0), 0.02)


func test_a_custom_integrator_replaces_gravity():
	var body = add(Integrator.new(), sphere(), Vector3.ZERO, {custom_integrator = true, can_sleep = false})
	var rid = PhysicsServer3D.body_create()
	var seen = []
	PhysicsServer3D.body_set_space(rid, get_world_3d().space)
	PhysicsServer3D.body_set_force_integration_callback(rid, func(state, tag): seen.append([tag, state.total_gravity]), "tag")
	await ticks(60)
	equal(body.calls, 60)
	near(body.linear_velocity, Vector3.RIGHT, 1e-4)
	equal(seen[-1], ["tag", Vector3(0, -G, 0)])
	PhysicsServer3D.free_rid(rid)


func test_a_body_keeps_its_motion_when_it_leaves_the_tree():
	var body = weightless(sphere(), Vector3.ZERO, {linear_velocity = Vector3.RIGHT})
	await ticks(30)
	remove_child(body)
	await ticks(30)
	check(ray(Vector3(0.5, 5, 0), Vector3(0.5, -5, 0)).is_empty())
	add_child(body)
	await ticks(30)
	near(body.position.x, 1, 1e-3)
	body.position = Vector3(0, 7, 0)
	await ticks(30)
	near(body.position, Vector3(0.5, 7, 0), 0.02)


func test_a_body_has_inertia_before_it_has_a_shape():
	var body = make(RigidBody3D.new(), {mass = 4.0, inertia = Vector3(2, 0, 0)})
	add_child(body)
	await ticks(2)
	near(state_of(body).inverse_inertia_tensor * Vector3.ONE, Vector3(0.5, 0.25, 0.25), 1e-4)
	attach(body, box())
	await ticks(2)
	near(state_of(body).inverse_inertia_tensor * Vector3.ONE, Vector3(0.5, 1.5, 1.5), 1e-4)
