package skeleton

import "context"

func (c *config) carry(ctx context.Context, g *Graph, src *source) error { return nil }
