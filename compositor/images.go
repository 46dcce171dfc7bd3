package compositor

import (
	"cmp"
	"context"
	"time"

	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/internal/render"
	"github.com/lamina-gfx/lamina/internal/scene"
)

// restoreTime bounds the wait for images in the first frame after a device loss. Those that take
// longer show their placeholders.
const restoreTime = time.Second

// An imageUpload has the stream upload some or all of the images that a view lacks.
type imageUpload struct {
	// ctx, if not nil, bounds a wait for all of them. Otherwise the upload takes budget.
	ctx    context.Context
	budget time.Duration
}

// updateImages requests the images of every target, uploads what it may, and damages where any has come
// to look different. damage is that of the present target, and upload is as for render.
func (c *Compositor) updateImages(upload imageUpload, damage *scene.Region) error {
	view, m := c.scene.View(c.scene.Damage.Bounds()), &c.device.builder.Metrics
	if !c.images.NeedsScan(&view, damage) {
		return nil
	}
	start, mustSettle := time.Now(), upload.ctx != nil
	upload.budget = c.uploadTime
	switch restoring := c.generation != c.device.generation; {
	case mustSettle:
	case restoring && inBrowser:
		upload.budget = restoreTime
	case restoring:
		var cancel context.CancelFunc
		upload.ctx, cancel = context.WithTimeout(context.Background(), restoreTime)
		defer cancel()
	}
	uses := view.FindPatterns()
	report, failure, waitErr := c.device.loadImages(c.images, uses, upload)
	c.scene.Reject("Render", failure)
	c.images.DamageChanges(uses)
	c.scene.Update()
	c.targets.takeDamage(&c.scene.Damage, nil)
	if report.More {
		c.wake()
	}
	m.PendingImages, m.Time.Upload, m.Time.Execute = int64(len(c.images.Missing())), time.Since(start), 0
	if !mustSettle {
		waitErr = nil // the rest are pending
	}
	return cmp.Or(c.device.builder.TakeError(), waitErr)
}

// loadImages makes uses the contents of images, and uploads them. failure is the error of one of
// them, and waitErr that of the upload's context.
func (d *Device) loadImages(images *render.ImageView, uses []scene.PatternUse, upload imageUpload,
) (report imagequeue.Report, failure, waitErr error) {
	store := &d.builder.Resources.Images
	// An image that grew while it was uploaded is requested again.
	for again := true; again && waitErr == nil; {
		failure = cmp.Or(failure, images.Scan(uses))
		switch {
		case d.pixels == nil && d.texture == nil:
			store.RequestAll() // an empty target has nothing to upload through
		case upload.ctx != nil && len(images.Missing()) > 0:
			d.stream.Want(images.Missing()) // and none of another view, which might never come
			report, waitErr = d.stream.Finish(upload.ctx, store)
		default:
			store.RequestAll()
			report = d.stream.Pump(upload.budget, store)
		}
		var failed error
		again, failed = images.Receive(&report)
		failure = cmp.Or(failure, failed)
	}
	images.WakeOthers(report.More || upload.ctx != nil)
	return report, failure, waitErr
}
