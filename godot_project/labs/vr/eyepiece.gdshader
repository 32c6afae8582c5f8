// A round picture that darkens toward its rim, for a QuadMesh.
shader_type spatial;
render_mode unshaded;

uniform sampler2D view : source_color;

void fragment() {
	float radius = 2.0 * length(UV - 0.5);
	if (radius > 1.0) {
		discard;
	}
	ALBEDO = texture(view, UV).rgb * (1.0 - smoothstep(0.85, 1.0, radius));
}
