/** The explorer's HTML, cut where a page's data goes. */
declare const page: { head: string; tail: string };
export default page;
