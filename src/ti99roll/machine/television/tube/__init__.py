"""The picture tube: the signal is decoded, a beam draws it, and the glass bends and tints it."""
