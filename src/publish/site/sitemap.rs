//! `sitemap.xml`: a list of the pages, or for a large site an index of several such lists.

use super::products::{Product, Products};
use crate::document::Document;
use crate::files::address;

/// The most addresses that the protocol allows in one file.
const MOST: usize = 50_000;

/// The addresses in one of the lists, which are numbered from 0.
pub fn part<'a>(
    products: &'a Products,
    document: &'a Document,
    number: usize,
) -> impl Iterator<Item = &'a String> {
    pages(products, document).skip(number * MOST).take(MOST)
}

/// The addresses of the lists.
pub fn parts(products: &Products) -> impl Iterator<Item = &String> {
    products.iter().filter(|(_, product)| matches!(product, Product::Sitemap(_))).map(|(at, _)| at)
}

/// Makes the sitemap an index, if it is ours and one list would be too long.
pub fn split(products: &mut Products, document: &Document) {
    if products.len() > MOST && matches!(products.get(address::SITEMAP), Some(Product::Sitemap(_)))
    {
        split_for(products, pages(products, document).count());
    }
}

fn split_for(products: &mut Products, pages: usize) {
    if pages > MOST {
        // A list may name only what lies in its own folder or below, so they are all at the top.
        let names = (1..).map(|number| format!("sitemap-{number}.xml"));
        let free = names.filter(|name| !products.contains_key(name));
        let lists: Vec<_> = free.zip((0..pages.div_ceil(MOST)).map(Product::Sitemap)).collect();
        products.extend(lists);
        products.insert(address::SITEMAP.into(), Product::SitemapIndex);
    }
}

/// Every page's address, but for those that only stand for another.
fn pages<'a>(products: &'a Products, document: &'a Document) -> impl Iterator<Item = &'a String> {
    let is_listed = |(address, product): &(&String, &Product)| match product {
        Product::Page(page) => document.pages[*page].address == **address,
        _ => !matches!(product, Product::Redirect),
    };
    let pages = products.iter().filter(is_listed).map(|(address, _)| address);
    pages.filter(|address| address.ends_with(".html") && *address != address::NOT_FOUND)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_are_added_past_the_limit_and_take_no_file_of_the_authors() {
        let lists = |pages| {
            let mut products = Products::from([
                (address::SITEMAP.into(), Product::Sitemap(0)),
                ("sitemap-2.xml".into(), Product::Asset),
            ]);
            split_for(&mut products, pages);
            parts(&products).cloned().collect::<Vec<_>>()
        };
        assert_eq!(lists(50_000), ["sitemap.xml"]);
        assert_eq!(lists(50_001), ["sitemap-1.xml", "sitemap-3.xml"]);
        assert_eq!(lists(100_000).len(), 2);
        assert_eq!(lists(100_001).len(), 3);
    }
}
