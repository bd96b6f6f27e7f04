"""What the shop holds after a reset."""

from wayline.service.demo.model import Account, Product

ACCOUNTS = (
    Account("Test Buyer", "buyer@shop.test", "demo-password"),
    Account("Test Manager", "manager@shop.test", "demo-password", is_manager=True),
)


def products() -> list[Product]:
    return [
        Product("Enamel Mug", "Kitchen", 1200, 40, "Steel under the glaze, so it survives a campfire."),
        Product("Glass Teapot", "Kitchen", 2800, 12, "Holds four cups, with a strainer for loose leaves."),
        Product("Iron Skillet", "Kitchen", 3800, 8, "Seasoned and ready for the hob or the oven."),
        Product("Trail Backpack", "Outdoors", 6400, 6, "Twenty litres, with a waterproof lining."),
        Product("Pocket Compass", "Outdoors", 1850, 15, "A brass case and a needle that glows at night."),
        Product("Storm Lantern", "Outdoors", 3200, 0, "Burns for twenty hours in any wind."),
        Product("Field Notebook", "Stationery", 750, 60, "Ninety-six waterproof pages, ruled in squares."),
        Product("Fountain Pen", "Stationery", 2500, 10, "A fine nib, and a converter for bottled ink."),
    ]
