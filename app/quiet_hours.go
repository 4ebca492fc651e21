package app

import "notify/domain"

// releaseFromQuietHours wakes the messages that wait for quiet hours which are not in force, as when a clock that
// was ahead took them to have begun. An order's later messages would otherwise pass them.
func releaseFromQuietHours(tx Tx, shop *domain.Shop) error {
	for _, destination := range shop.Destinations {
		_, quiet := destination.QuietHours.Until(tx.Now().In(shop.Zone()))
		if quiet || destination.QuietHours == (domain.QuietHours{}) {
			continue
		}
		held := DeliveryFilter{Statuses: []domain.DeliveryStatus{domain.Held}, Hold: domain.HoldQuietHours, Destination: destination.ID}
		for delivery, err := range deliveries(tx, held) {
			if err != nil {
				return err
			}
			tx.WakeDelivery(destinationQueueName(destination.ID), delivery.Entry)
		}
	}
	return nil
}
