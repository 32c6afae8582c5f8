// Marks a mesh's whole silhouette, so that no outline is drawn inside it.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, depth_test_disabled, fog_disabled;
// Godot's own outline and X-ray modes use 1.
stencil_mode write, compare_always, 73;

void fragment() {
	ALPHA = 0.0;
}
